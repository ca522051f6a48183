takt_embed(${target} script_bench_source "${CMAKE_CURRENT_LIST_DIR}/script/movers.lua")
