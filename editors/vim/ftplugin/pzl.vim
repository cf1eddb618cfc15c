if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:# commentstring=#\ %s
setlocal makeprg=pzl\ test\ %:S errorformat=%f:%l:%c:\ %trror:\ %m,%f:%l:%c:\ %tarning:\ %m
setlocal errorformat+=FAILED\ \ %f:%l:\ %m
let b:undo_ftplugin = 'setlocal comments< commentstring< makeprg< errorformat<'
