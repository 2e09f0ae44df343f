#pragma once

#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace testdata {

using Arguments = std::vector<std::string>;

inline int parse_int(const std::string& text, int minimum, int maximum) {
  const int value = std::stoi(text);
  if (value < minimum || value > maximum) {
    throw std::out_of_range(text + " is not in " + std::to_string(minimum) + ".." +
                            std::to_string(maximum));
  }
  return value;
}

// The body of a generator's main: `generate` gets one argument for each of `parameters`.
inline int run_generator(int argc, char** argv, const std::vector<std::string>& parameters,
                         void (*generate)(const Arguments&)) {
  try {
    const Arguments arguments(argv + 1, argv + argc);
    if (arguments.size() != parameters.size()) {
      throw std::invalid_argument("wrong number of arguments");
    }
    generate(arguments);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\nusage: " << argv[0];
    for (const std::string& parameter : parameters) std::cerr << ' ' << parameter;
    std::cerr << '\n';
    return 1;
  }
}

}  // namespace testdata
