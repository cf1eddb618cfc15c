#include "cli/flags/flags.hpp"
#include "cli/posix/host.hpp"

int main(int argc, char** argv) {
  pzl::PosixHost host;
  return static_cast<int>(pzl::run_arguments({argv + 1, argv + argc}, host));
}
