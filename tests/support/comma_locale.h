// Runs a test as on a machine that writes decimals with a comma.
#pragma once

/// Switches the process to German in Latin-1, which the build compiles, so that no system locale is needed.
void use_comma_locale(void);

void use_default_locale(void);
