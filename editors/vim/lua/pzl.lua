-- Neovim's client for `pzl lsp`. One server has all the buffers, so that `use` sees unsaved text.
local M = {}

local client_id

local function client()
  local running = client_id and vim.lsp.get_client_by_id(client_id)
  if running then
    return running
  end
  local program = vim.g.pzl_path or 'pzl'
  if vim.fn.executable(program) == 0 then
    local message = 'The program "%s" was not found. Install pzl, or set g:pzl_path to where it is.'
    vim.notify_once(message:format(program), vim.log.levels.WARN)
    return nil
  end
  local config = { name = 'pzl', cmd = { program, 'lsp' } }
  if vim.fn.has('nvim-0.11') == 1 then
    client_id = vim.lsp.start(config, { attach = false })
  else
    client_id = vim.lsp.start_client(config)
  end
  return client_id and vim.lsp.get_client_by_id(client_id)
end

function M.attach()
  if vim.g.pzl_lsp == 0 or vim.g.pzl_lsp == false or not client() then
    return
  end
  vim.lsp.buf_attach_client(0, client_id)
  vim.bo.omnifunc = 'v:lua.vim.lsp.omnifunc'
  vim.bo.tagfunc = 'v:lua.vim.lsp.tagfunc'
  if vim.fn.maparg('K', 'n') == '' then
    vim.keymap.set('n', 'K', vim.lsp.buf.hover, { buffer = true })
  end
end

-- Fills the buffer of a bundled file, such as pzl:/std/sudoku.pzl.
function M.read_bundled(event)
  local server, text = client(), nil
  if not server or not vim.wait(5000, function() return server.initialized end) then
    return
  end
  -- Older Neovims take the name for a path, and put the working folder before it.
  local uri = event.match:match('.*(pzl:/.*)')
  server.rpc.request('pzl/source', { uri = uri }, function(failure, result)
    text = failure and '# ' .. failure.message or result
  end)
  vim.wait(5000, function() return text ~= nil end)
  local options = vim.bo[event.buf]
  options.buftype, options.swapfile, options.modifiable = 'nofile', false, true
  vim.api.nvim_buf_set_lines(event.buf, 0, -1, false, vim.split(vim.trim(text or ''), '\n'))
  options.modifiable, options.filetype = false, 'pzl'
end

return M
