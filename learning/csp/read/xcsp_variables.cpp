#include "learning/csp/read/xcsp_variables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "learning/graph/line_scanner.hpp"

namespace gander::csp {
namespace {

constexpr uint32_t kNone = ~uint32_t{0};
constexpr size_t kMaxDimensions = 32;
constexpr size_t kMaxArrayName = 100;  // Each cell's name repeats it.

std::string cell_name(std::string_view array, const std::vector<size_t>& sizes, size_t cell) {
  std::string indices;
  for (auto size = sizes.rbegin(); size != sizes.rend(); cell /= *size++) {
    indices.insert(0, fmt::format("[{}]", cell % *size));
  }
  return std::string(array) + indices;
}

}  // namespace

void XcspVariables::declare(pugi::xml_node element) {
  const std::string_view kind = element.name();
  if (kind != "var" && kind != "array") file_.refuse(element, fmt::format("<{}> among the variables", kind));
  file_.allow_attributes(element, {"type", "size", "as"});
  if (const std::string_view type = element.attribute("type").as_string("integer"); type != "integer") {
    file_.refuse(element, fmt::format("the variable type {}", learning::excerpt(type)));
  }
  XmlText id(file_, element, "id");
  const std::string name(id.name());
  id.expect_end();
  if (arrays_.contains(name)) id.fail(fmt::format("{} is declared twice", learning::excerpt(name)));

  Array array;
  size_t cells = 1;
  if (kind == "array") {
    if (name.size() > kMaxArrayName)
      id.refuse(fmt::format("an array's name of more than {} letters", kMaxArrayName));
    for (XmlText sizes(file_, element, "size"); !sizes.at_end(); sizes.expect("]")) {
      sizes.expect("[");
      const int64_t size = sizes.integer();
      if (size < 1) sizes.fail("the size of an array must be positive");
      cells *= std::min<size_t>(size, kMaxXcspItems + 1);
      array.sizes.push_back(size);
      if (cells > kMaxXcspItems) break;
    }
  }
  cell_count_ += cells;
  if (cell_count_ > kMaxXcspItems) {
    id.refuse(fmt::format("a file with more than {} variables", kMaxXcspItems));
  }
  if (array.sizes.size() > kMaxDimensions) {
    id.refuse(fmt::format("an array with more than {} dimensions", kMaxDimensions));
  }
  array.cells.assign(cells, kNone);

  std::vector<Domain> domains;
  const std::vector<uint32_t> domain_of = read_domains(element, name, array, domains);
  for (size_t cell = 0, end = 0; cell < cells; cell = end) {
    while (end < cells && domain_of[end] == domain_of[cell]) ++end;
    if (domain_of[cell] == kNone) continue;
    for (Variable variable = builder_.add_variables(end - cell, domains[domain_of[cell]]); cell < end;
         ++cell) {
      array.cells[cell] = variable++;
      names_.push_back(cell_name(name, array.sizes, cell));
    }
  }
  arrays_.emplace(name, std::move(array));
}

XcspVariables::Domain XcspVariables::read_domain(pugi::xml_node element) const {
  XmlText text(file_, element);
  Domain domain;
  do {
    const auto [low, high] = text.range();
    if (domain.size() + (high - low) >= kMaxXcspItems) {
      text.refuse(fmt::format("a domain of more than {} values", kMaxXcspItems));
    }
    text.count(high - low + 1);
    for (int64_t value = low; value <= high; ++value) domain.push_back(value);
  } while (!text.at_end());
  std::ranges::sort(domain);
  domain.erase(std::unique(domain.begin(), domain.end()), domain.end());
  return domain;
}

std::vector<uint32_t> XcspVariables::read_domains(pugi::xml_node element, std::string_view name,
                                                  const Array& array, std::vector<Domain>& domains) const {
  std::vector<uint32_t> domain_of(array.cells.size(), 0);
  if (!element.attribute("as").empty()) {
    XmlText(file_, element).expect_end();
    XmlText other(file_, element, "as");
    const Array& model = find(other.name(), other);
    other.expect_end();
    other.count(model.cells.size());
    const auto domain = [&](Variable cell) {
      return cell == kNone ? std::span<const int64_t>() : builder_.problem().domain(cell);
    };
    const auto shared = domain(model.cells[0]);
    if (!std::ranges::all_of(model.cells,
                             [&](Variable cell) { return domain(cell).data() == shared.data(); })) {
      other.refuse("'as' with an array of mixed domains");
    }
    domains.emplace_back(shared.begin(), shared.end());
    return domain_of;
  }
  if (!has_child_elements(element)) {
    domains.push_back(read_domain(element));
    return domain_of;
  }
  std::ranges::fill(domain_of, kNone);
  for (const pugi::xml_node part : file_.children(element)) {
    if (!is_named(part, "domain")) {
      file_.refuse(part, fmt::format("<{}> inside <{}>", part.name(), element.name()));
    }
    file_.allow_attributes(part, {"for"});
    for (XmlText cells(file_, part, "for"); !cells.at_end();) {
      const std::string_view word = cells.name();
      if (word == "others") {
        cells.count(domain_of.size());
        std::ranges::replace(domain_of, kNone, static_cast<uint32_t>(domains.size()));
        continue;
      }
      if (word != name) cells.fail(fmt::format("{} is not this array", learning::excerpt(word)));
      std::vector<size_t> shape;
      for (const uint32_t cell : read_cells(array, cells, shape)) {
        if (std::exchange(domain_of[cell], domains.size()) != kNone) {
          cells.fail(fmt::format("{} is given two domains", cell_name(name, array.sizes, cell)));
        }
      }
    }
    domains.push_back(read_domain(part));
  }
  return domain_of;
}

const XcspVariables::Array& XcspVariables::find(std::string_view name, const XmlText& text) const {
  const auto entry = arrays_.find(name);
  if (entry == arrays_.end()) text.fail(fmt::format("{} is not declared", learning::excerpt(name)));
  return entry->second;
}

std::vector<uint32_t> XcspVariables::read_cells(const Array& array, XmlText& text,
                                                std::vector<size_t>& shape) {
  std::vector<uint32_t> cells{0};
  for (const size_t size : array.sizes) {
    text.expect("[");
    const bool is_whole = text.peek() == ']';
    const auto [low, high] = is_whole ? Range{0, static_cast<int64_t>(size) - 1} : text.range();
    if (low < 0 || std::cmp_greater_equal(high, size)) {
      text.fail(fmt::format("the index {} is outside 0..{}", low < 0 ? low : high, size - 1));
    }
    text.expect("]");
    if (is_whole || low < high) shape.push_back(high - low + 1);
    std::vector<uint32_t> longer;
    for (const uint32_t cell : cells) {
      for (int64_t index = low; index <= high; ++index) longer.push_back(cell * size + index);
    }
    cells = std::move(longer);
  }
  if (text.accept_attached("[")) text.fail("a variable is given too many indices");
  return cells;
}

XcspVariables::Slice XcspVariables::read_slice(std::string_view name, XmlText& text) const {
  const Array& array = find(name, text);
  Slice slice;
  const std::vector<uint32_t> cells = read_cells(array, text, slice.shape);
  for (const uint32_t cell : cells) {
    if (array.cells[cell] != kNone) {
      slice.variables.push_back(array.cells[cell]);
    } else if (slice.shape.empty()) {
      text.fail(fmt::format("{} has no domain", cell_name(name, array.sizes, cell)));
    }
  }
  text.count(cells.size() - slice.variables.size());  // The caller counts the others.
  return slice;
}

}  // namespace gander::csp
