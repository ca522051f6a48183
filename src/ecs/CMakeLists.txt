takt_layer(ecs)
