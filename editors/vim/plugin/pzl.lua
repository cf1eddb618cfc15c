-- Only Neovim reads this file.
local group = vim.api.nvim_create_augroup('pzl', {})
vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = 'pzl',
  callback = function() require('pzl').attach() end,
})
vim.api.nvim_create_autocmd('BufReadCmd', {
  group = group,
  pattern = 'pzl:/*',
  nested = true,
  callback = function(event) require('pzl').read_bundled(event) end,
})
