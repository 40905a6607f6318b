#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "learning/csp/problem/builder.hpp"
#include "learning/csp/read/xcsp_text.hpp"

namespace gander::csp {

// The most variables in a file, and the most items in one list once its slices are written out.
inline constexpr size_t kMaxXcspItems = 5'000'000;

// The variables and arrays that an XCSP3 file declares.
class XcspVariables {
 public:
  struct Slice {
    std::vector<Variable> variables;  // Cells that have no domain are left out.
    std::vector<size_t> shape;        // The length of each dimension that is given as a range.
  };

  XcspVariables(XmlFile& file, ProblemBuilder& builder) : file_(file), builder_(builder) {}

  void declare(pugi::xml_node element);

  // Reads the indices that follow `name` in a reference like `x[2][]` or `x[1..3]`.
  Slice read_slice(std::string_view name, XmlText& text) const;

  // The name of each variable, with its indices.
  std::vector<std::string> names() && { return std::move(names_); }

 private:
  // A single variable is an array with no dimensions.
  struct Array {
    std::vector<size_t> sizes;
    std::vector<Variable> cells;
  };
  using Domain = std::vector<int64_t>;

  const Array& find(std::string_view name, const XmlText& text) const;
  Domain read_domain(pugi::xml_node element) const;
  // Appends the domains, and returns for each cell which of them it has.
  std::vector<uint32_t> read_domains(pugi::xml_node element, std::string_view name, const Array& array,
                                     std::vector<Domain>& domains) const;
  static std::vector<uint32_t> read_cells(const Array& array, XmlText& text, std::vector<size_t>& shape);

  XmlFile& file_;
  ProblemBuilder& builder_;
  std::map<std::string, Array, std::less<>> arrays_;
  std::vector<std::string> names_;
  size_t cell_count_ = 0;
};

}  // namespace gander::csp
