find_file(TAKT_DEFAULT_FONT Inter-Regular.otf PATHS /usr/share/fonts/opentype/inter NO_CMAKE_FIND_ROOT_PATH REQUIRED
          DOC "The built-in font, from the package fonts-inter")
find_file(TAKT_DEFAULT_FONT_LICENSE copyright PATHS /usr/share/doc/fonts-inter NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
          REQUIRED DOC "The built-in font's copyright notice and license")

takt_layer(content LIBRARIES jansson)
takt_embed(takt_content tk_default_font "${TAKT_DEFAULT_FONT}")
takt_embed(takt_content tk_default_font_license "${TAKT_DEFAULT_FONT_LICENSE}")

# stb's sums overflow on broken files, whose pixels and points are then wrong but stay in bounds.
set_source_files_properties(image.c outline.c png_encode.c PROPERTIES
                            COMPILE_OPTIONS "-fwrapv;-fno-sanitize=shift,float-cast-overflow")
