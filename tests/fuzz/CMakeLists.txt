# Each NAME_fuzz.c is a libFuzzer program that holds only the readers. What it finds becomes a test in tests/content.

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.c)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  takt_configure(${name})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${name} PRIVATE takt_base takt_content)
  if(name MATCHES "^(scene|replay)_fuzz$") # these readers are part of the simulation
    target_link_libraries(${name} PRIVATE takt_ecs takt_sim takt_modules)
  endif()
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
