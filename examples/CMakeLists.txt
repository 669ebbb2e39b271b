# mirobridge compiles the examples itself when the tests play them. This target gives the linters and editors their flags.
add_library(example_strategies OBJECT EXCLUDE_FROM_ALL
    strategy/shepherd.cpp ../tools/sdk/kit/bench/exchange.cpp ../tools/sdk/kit/starters/strategy.cpp)
target_link_libraries(example_strategies PRIVATE mirobridge::kit)
