-- Edits a.star and a.golden as a person would, and prints what Neovim then shows.

-- await gives control back to Neovim until something is found.
local function await(what, found)
  for _ = 1, 2000 do
    local result = found()
    if result then
      return result
    end
    local script = coroutine.running()
    vim.defer_fn(function()
      coroutine.resume(script)
    end, 10)
    coroutine.yield()
  end
  error("no " .. what)
end

local function show(name, text)
  io.stdout:write(name, ": ", text, "\n")
end

local function open(name)
  vim.cmd.edit(name)
  await("server", function()
    return vim.lsp.get_clients({ bufnr = 0 })[1]
  end)
end

local function show_problem(name)
  local d = await("diagnostic", function()
    return vim.diagnostic.get(0)[1]
  end)
  show(name, "«" .. vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1] .. "» " .. d.message)
end

local function show_hover(name)
  vim.lsp.buf.hover()
  local window = await("hover", function()
    return vim.api.nvim_list_wins()[2]
  end)
  for _, line in ipairs(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)) do
    show(name, line)
  end
  vim.api.nvim_win_close(window, true)
end

local function edit()
  open("a.star")
  vim.api.nvim_buf_set_lines(0, -1, -1, true, { 'X = ["ёж😀", stpe]' })
  show_problem("error")

  vim.fn.search("place(MAN)")
  show_hover("hover")

  vim.o.completeopt = "menuone,noinsert"
  vim.lsp.completion.enable(true, vim.lsp.get_clients()[1].id, 0)
  vim.api.nvim_buf_set_lines(0, -2, -1, true, { 'X = ["ёж😀", ' })
  vim.api.nvim_input("GAjum<C-x><C-o>")
  await("menu", function()
    return vim.fn.pumvisible() == 1
  end)
  vim.api.nvim_input("<C-y><Esc>")
  await("normal mode", function()
    return vim.fn.mode() == "n"
  end)
  show("completion", vim.fn.getline("$"))
  show("load", vim.fn.getline(vim.fn.search("moves.star", "n")))

  vim.fn.search("place(MAN)")
  vim.lsp.buf.definition()
  await("definition", function()
    return vim.fn.expand("%:t") ~= "a.star"
  end)
  show("definition", vim.fn.expand("%:t") .. ": " .. vim.fn.getline("."))

  vim.cmd("bwipeout! a.star")
  open("a.golden")
  show_problem("golden")
  vim.fn.search("@a1")
  show_hover("board")
end

coroutine.wrap(function()
  local done, failure = pcall(edit)
  if not done then
    show("failed", failure)
  end
  vim.cmd("qall!")
end)()
