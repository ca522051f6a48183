std = "lua54"
max_line_length = 120
read_globals = { "takt" }
exclude_files = { "build", "**/.takt", "**/generated", "**/fixtures", "**/*.d.lua" }

-- The engine's own scripts fill in the table that games only read.
files["src/lua"] = { globals = { "takt" } }
