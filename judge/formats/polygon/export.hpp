#pragma once

#include <pugixml.hpp>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "formats/export.hpp"

namespace judge::formats {

// The parts of the export to Polygon's format.

/// A program as Polygon takes one: a single file.
struct PolygonProgram {
  std::string text;
  std::string extension;
  std::string type;     // such as cpp.g++17
  std::string testlib;  // the testlib.h that it includes, if any
};

struct PolygonExport {
  Export& job;
  pugi::xml_node root;
  bool names_groups = false;
  std::set<std::string> resources;  // in files/

  /// Writes it as FOLDER/STEM, under a name that is free, and adds its <source> to `owner`.
  fs::path add_source(pugi::xml_node owner, const PolygonProgram& program, const fs::path& folder,
                      const std::string& stem);
};

[[noreturn]] void refuse_polygon(const std::string& feature);

/// With its headers written into it. Throws an InputError that says why it cannot be one file.
[[nodiscard]] PolygonProgram as_polygon_program(const Export& job, const ProgramSource& source);

/// Whether the checker's points are a percentage.
[[nodiscard]] bool write_polygon_checkers(PolygonExport& out);
void write_polygon_validators(PolygonExport& out);
void write_polygon_solutions(PolygonExport& out);
void write_polygon_statements(PolygonExport& out);

void require_polygon_exportable(const Problem& problem, const std::string& version);
void export_polygon(Export& job, const std::string& version);

/// Adds an element with these attributes.
pugi::xml_node add_element(pugi::xml_node parent, const char* name,
                           const std::vector<std::pair<const char*, std::string>>& attributes = {});

[[nodiscard]] std::string to_xml(const pugi::xml_document& document);

}  // namespace judge::formats
