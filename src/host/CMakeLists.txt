takt_layer(host)
