-- Starts `grfc lsp` for NML, NFO and language files. Copy this file to ~/.config/nvim/plugin/.

local languages = { nml = "nml", pnml = "nml", tnml = "nml", lng = "lng", nfo = "nfo", pnfo = "nfo", tnfo = "nfo" }

-- One server serves every project.
local client

vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = "*.{" .. table.concat(vim.tbl_keys(languages), ",") .. "}",
  callback = function(event)
    local buffer = vim.bo[event.buf]
    buffer.filetype = languages[event.file:match("[^.]*$"):lower()]
    buffer.commentstring = buffer.filetype == "lng" and "# %s" or "// %s"
    buffer.omnifunc = "v:lua.vim.lsp.omnifunc"
    buffer.tagfunc = "v:lua.vim.lsp.tagfunc"

    local server = { name = "grfc", cmd = { "grfc", "lsp" } }
    if vim.lsp.start then
      vim.lsp.start(server, { bufnr = event.buf, reuse_client = function(other) return other.name == "grfc" end })
    else
      -- Before Neovim 0.8.
      client = client or vim.lsp.start_client(server)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})
