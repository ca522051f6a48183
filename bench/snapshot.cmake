takt_embed(${target} snapshot_bench_source "${CMAKE_CURRENT_LIST_DIR}/snapshot/crowd.lua")
