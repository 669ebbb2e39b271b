#pragma once

// Compiled at the end of a source for the later 5-a-side simulator, which calls RunStrategy and counts in centimetres.

extern "C" void Strategy(Environment* environment) {
    RunStrategy(environment);
}

extern "C" void mirobridge_in_centimetres() {}
