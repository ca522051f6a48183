# A script that writes takt_simulation_version to OUTPUT: a digest of the sources that decide what a tick computes, so
# that nobody has to remember to raise a number. LIST names them, one a line.

file(STRINGS "${LIST}" sources ENCODING UTF-8)
set(digests "")
foreach(source IN LISTS sources)
  file(READ "${source}" text)
  string(REPLACE "\r" "" text "${text}")
  string(SHA256 digest "${text}")
  string(APPEND digests "${digest}")
endforeach()
string(SHA256 digest "${digests}")
string(SUBSTRING "${digest}" 0 12 digest)
file(WRITE "${OUTPUT}" "#include <takt/sim.h>

const char *takt_simulation_version(void) {
    return TAKT_VERSION \"-${digest}\";
}
")
