takt_layer(modules)
