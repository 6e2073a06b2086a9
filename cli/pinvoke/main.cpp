// The part of `isokern bind` that reads C headers. It is a program of its own so that `isokern` needs no
// Clang.
#include <filesystem>
#include <fstream>
#include <iostream>

#include "pinvoke/read_header.hpp"
#include "pinvoke/writer.hpp"

namespace isokern::pinvoke {
namespace {

// The compiler's flags follow them.
enum Argument : std::uint8_t {
  input,
  output,
  scope,
  class_name,
  library,
  access,
  systems_wanted,
  argument_count
};

void run(const std::vector<std::string>& arguments) {
  if (arguments.size() < argument_count)
    throw std::runtime_error("this program is part of `isokern bind --lang csharp`; run that instead");
  const Source source{arguments[input], {arguments.begin() + argument_count, arguments.end()}};
  Header header;
  read_header(source, arguments[systems_wanted] == "linux", header);
  for (const auto& [position, sentence] : header.skipped)
    std::cerr << "isokern: " << position << ": skipped " << sentence << '\n';
  if (header.functions.empty()) {
    throw std::runtime_error(source.path +
                             " has no function that can be bound. Those of headers in the system's "
                             "folders are left out, unless that header is itself the input");
  }
  const Destination destination{{arguments[scope], arguments[class_name], arguments[access] == "internal"},
                                arguments[library],
                                std::filesystem::path(source.path).filename()};
  std::ofstream file(arguments[output], std::ios::binary);
  file << write_pinvoke(header, destination);
  file.close();
  if (!file) throw std::runtime_error("cannot write " + arguments[output]);
}

}  // namespace
}  // namespace isokern::pinvoke

int main(int argc, char** argv) {
  try {
    isokern::pinvoke::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "isokern: " << error.what() << '\n';
    return 1;
  }
}
