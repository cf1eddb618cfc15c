#include "cli/flags/run.hpp"

int main(int argc, char** argv) { return static_cast<int>(pzl::run_pzl({argv + 1, argv + argc})); }
