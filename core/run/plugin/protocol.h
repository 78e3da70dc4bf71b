#pragma once

#include <cstdint>

// What Trundle and a plug-in's host say to each other. app/hosts/plugin has a host for C libraries
// and one for Python files. Numbers are in the machine's own byte order, and a text is its length
// and then its bytes.
//
// The host loads the code, and sends a text of lines whose fields are separated by tabs:
//   input NAME      output NAME      log NAME      parameter NAME DEFAULT LOW HIGH HELP
//   fixed           the code is of version 1, so an input that the robot lacks reads zero
//   fault CAUSE     in place of all those, if the code is no controller
// Then, in each period, both send doubles:
//   Trundle   zero, the parameters, the inputs
//   the host  zero, the outputs, the logs; or one in place of that zero, and a text of the cause
//             after them

namespace trundle {

using TextLength = std::uint32_t;

}  // namespace trundle
