#include "benchmarks/timing/ipc_tasks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "learning/graph/generators.hpp"

namespace gander::benchmarks {
namespace {

using Names = std::vector<std::string>;

size_t scaled(double count, double scale) {
  return std::max<size_t>(2, std::lround(count * scale));
}

// For things that are linked in pairs.
size_t root_scaled(double count, double scale) {
  return scaled(count, std::sqrt(scale));
}

// Visits both directions of each link of a random connected map.
template <class Visit>
void for_each_link(const Names& places, double density, Random& random, const Visit& visit) {
  for (const auto& edge : learning::connected_erdos_renyi(places.size(), density, random).edges) {
    visit(places[edge.one], places[edge.other]);
    visit(places[edge.other], places[edge.one]);
  }
}

struct Grid {
  size_t rows;
  size_t columns;
  Names cells;

  const std::string& at(size_t row, size_t column) const { return cells[row * columns + column]; }
};

Names random_towers(Names blocks, Random& random) {
  Names atoms;
  random.shuffle(blocks);
  for (size_t number = 0; number < blocks.size(); ++number) {
    const bool starts_tower = number == 0 || random.chance(0.1);
    if (starts_tower && number > 0) atoms.push_back(fmt::format("(clear {})", blocks[number - 1]));
    atoms.push_back(starts_tower ? fmt::format("(on-table {})", blocks[number])
                                 : fmt::format("(on {} {})", blocks[number], blocks[number - 1]));
  }
  atoms.push_back(fmt::format("(clear {})", blocks.back()));
  return atoms;
}

void blocksworld(double scale, Random& random, ProblemWriter& problem) {
  const Names blocks = problem.objects("object", scaled(488, scale));
  problem.init("(arm-empty)");
  for (const std::string& atom : random_towers(blocks, random)) problem.init("{}", atom);
  for (const std::string& atom : random_towers(blocks, random)) problem.goal("{}", atom);
}

void childsnack(double scale, Random& random, ProblemWriter& problem) {
  const Names children = problem.objects("child", scaled(292, scale));
  const Names breads = problem.objects("bread-portion", children.size());
  const Names contents = problem.objects("content-portion", children.size());
  const Names tables = problem.objects("place", 3);
  for (const auto& tray : problem.objects("tray", scaled(10, scale))) problem.init("(at {} kitchen)", tray);
  for (const auto& name : problem.objects("sandwich", scaled(437, scale)))
    problem.init("(notexist {})", name);
  for (size_t number = 0; number < children.size(); ++number) {
    const bool is_allergic = random.chance(0.5);
    problem.init("(at_kitchen_bread {}) (at_kitchen_content {})", breads[number], contents[number]);
    if (is_allergic)
      problem.init("(no_gluten_bread {}) (no_gluten_content {})", breads[number], contents[number]);
    problem.init("({0}allergic_gluten {1}) (waiting {1} {2})", is_allergic ? "" : "not_", children[number],
                 random.pick(tables));
    problem.goal("(served {})", children[number]);
  }
}

void ferry(double scale, Random& random, ProblemWriter& problem) {
  const Names places = problem.objects("location", scaled(487, scale));
  problem.init("(empty-ferry) (at-ferry {})", places[0]);
  for (const std::string& car : problem.objects("car", scaled(974, scale))) {
    problem.init("(at {} {})", car, random.pick(places));
    problem.goal("(at {} {})", car, random.pick(places));
  }
}

void floortile(double scale, Random& random, ProblemWriter& problem) {
  Grid floor{root_scaled(35, scale), root_scaled(28, scale)};
  floor.cells = problem.objects("tile", floor.rows * floor.columns);
  const Names colours = problem.objects("color", 2);
  const Names robots = problem.objects("robot", floor.columns);
  for (const std::string& colour : colours) problem.init("(available-color {})", colour);
  for (size_t column = 0; column < floor.columns; ++column) {
    const size_t taken = random.below(floor.rows);
    problem.init("(robot-at {0} {1}) (robot-has {0} {2})", robots[column], floor.at(taken, column),
                 random.pick(colours));
    for (size_t row = 0; row < floor.rows; ++row) {
      const std::string& tile = floor.at(row, column);
      if (row != taken) problem.init("(clear {})", tile);
      if (column > 0) problem.init("(right {0} {1}) (left {1} {0})", tile, floor.at(row, column - 1));
      if (row == 0) continue;
      problem.init("(up {0} {1}) (down {1} {0})", tile, floor.at(row - 1, column));
      problem.goal("(painted {} {})", tile, colours[(row + column) % 2]);
    }
  }
}

void miconic(double scale, Random& random, ProblemWriter& problem) {
  const Names floors = problem.objects("floor", root_scaled(196, scale));
  problem.init("(lift-at {})", floors[0]);
  for (size_t high = 1; high < floors.size(); ++high) {
    for (size_t low = 0; low < high; ++low) problem.init("(above {} {})", floors[low], floors[high]);
  }
  for (const std::string& person : problem.objects("passenger", scaled(485, scale))) {
    problem.init("(origin {} {})", person, random.pick(floors));
    problem.init("(destin {} {})", person, random.pick(floors));
    problem.goal("(served {})", person);
  }
}

void add_rover_cameras(double scale, const Names& rovers, const Names& places, Random& random,
                       ProblemWriter& problem) {
  const Names objectives = problem.objects("objective", scaled(236, scale));
  const Names modes = problem.objects("mode", 3);
  for (const std::string& objective : objectives) {
    for (int left = random.between(1, 190); left > 0; --left)
      problem.init("(visible_from {} {})", objective, random.pick(places));
    for (const std::string& mode : modes) problem.goal("(communicated_image_data {} {})", objective, mode);
  }
  const Names cameras = problem.objects("camera", root_scaled(99, scale));
  for (const std::string& camera : cameras) {
    problem.init("(on_board {} {})", camera, random.pick(rovers));
    problem.init("(calibration_target {} {})", camera, random.pick(objectives));
    for (const std::string& mode : modes) {
      if (camera == cameras[0] || random.chance(0.7)) problem.init("(supports {} {})", camera, mode);
    }
  }
}

// Each rover has a map of its own, so the atoms grow with the rovers and with the square of the places.
void rovers(double scale, Random& random, ProblemWriter& problem) {
  const Names rovers = problem.objects("rover", scaled(30, std::cbrt(scale)));
  const Names stores = problem.objects("store", rovers.size());
  const Names places = problem.objects("waypoint", scaled(197, std::cbrt(scale)));
  problem.init("(at_lander {} {})", problem.objects("lander", 1)[0], places[0]);
  for_each_link(places, 0.5, random, [&](const std::string& from, const std::string& to) {
    problem.init("(visible {} {})", from, to);
    for (const std::string& rover : rovers) {
      if (random.chance(0.33)) problem.init("(can_traverse {} {} {})", rover, from, to);
    }
  });
  for (size_t number = 0; number < rovers.size(); ++number) {
    problem.init("(at {0} {1}) (store_of {2} {0}) (empty {2}) (equipped_for_imaging {0})", rovers[number],
                 random.pick(places), stores[number]);
  }
  for (const std::string_view sample : {"soil", "rock"}) {
    for (const std::string& rover : rovers) {
      if (rover == rovers[0] || random.chance(0.2))
        problem.init("(equipped_for_{}_analysis {})", sample, rover);
    }
    for (const std::string& place : places) {
      if (!random.chance(0.3)) continue;
      problem.init("(at_{}_sample {})", sample, place);
      problem.goal("(communicated_{}_data {})", sample, place);
    }
  }
  add_rover_cameras(scale, rovers, places, random, problem);
}

void satellite(double scale, Random& random, ProblemWriter& problem) {
  const Names satellites = problem.objects("satellite", scaled(99, scale));
  const Names directions = problem.objects("direction", scaled(98, scale));
  const Names modes = problem.objects("mode", 10);
  for (const std::string& satellite : satellites) {
    problem.init("(power_avail {0}) (pointing {0} {1})", satellite, random.pick(directions));
    if (random.chance(0.5)) problem.goal("(pointing {} {})", satellite, random.pick(directions));
  }
  const Names instruments = problem.objects("instrument", scaled(195, scale));
  for (const std::string& instrument : instruments) {
    problem.init("(on_board {} {})", instrument, random.pick(satellites));
    problem.init("(calibration_target {} {})", instrument, random.pick(directions));
    for (const std::string& mode : modes) {
      if (instrument == instruments[0] || random.chance(0.5))
        problem.init("(supports {} {})", instrument, mode);
    }
  }
  for (const std::string& direction : directions) {
    for (const std::string& mode : modes) {
      if (random.chance(0.55)) problem.goal("(have_image {} {})", direction, mode);
    }
  }
}

// An open floor, with a box and its goal well inside each plot.
void sokoban(double scale, Random& random, ProblemWriter& problem) {
  constexpr size_t kPlot = 11;
  const size_t plots = root_scaled(9, scale);
  Grid floor{plots * kPlot, plots * kPlot};
  floor.cells = problem.objects("location", floor.rows * floor.columns);
  const Names boxes = problem.objects("box", plots * plots);
  std::vector<bool> has_box(floor.cells.size());
  for (size_t box = 0; box < boxes.size(); ++box) {
    const auto inner_cell = [&] {
      const size_t row = box / plots * kPlot + 1 + random.below(kPlot - 2);
      return row * floor.columns + box % plots * kPlot + 1 + random.below(kPlot - 2);
    };
    const size_t start = inner_cell();
    has_box[start] = true;
    problem.init("(at {} {})", boxes[box], floor.cells[start]);
    problem.goal("(at {} {})", boxes[box], floor.cells[inner_cell()]);
  }
  problem.init("(at-robot {})", floor.cells[0]);
  for (size_t cell = 0; cell < floor.cells.size(); ++cell) {
    const std::string& here = floor.cells[cell];
    if (!has_box[cell]) problem.init("(clear {})", here);
    if (cell >= floor.columns)
      problem.init("(adjacent {0} {1} up) (adjacent {1} {0} down)", here, floor.cells[cell - floor.columns]);
    if (cell % floor.columns > 0)
      problem.init("(adjacent {0} {1} left) (adjacent {1} {0} right)", here, floor.cells[cell - 1]);
  }
}

void spanner(double scale, Random& random, ProblemWriter& problem) {
  const Names places = problem.objects("location", scaled(101, scale));
  problem.init("(at {} {})", problem.objects("man", 1)[0], places[0]);
  for (size_t next = 1; next < places.size(); ++next)
    problem.init("(link {} {})", places[next - 1], places[next]);
  for (const std::string& spanner : problem.objects("spanner", scaled(487, scale)))
    problem.init("(usable {0}) (at {0} {1})", spanner, places[1 + random.below(places.size() - 2)]);
  for (const std::string& nut : problem.objects("nut", scaled(244, scale))) {
    problem.init("(loose {0}) (at {0} {1})", nut, places.back());
    problem.goal("(tightened {})", nut);
  }
}

void transport(double scale, Random& random, ProblemWriter& problem) {
  const Names places = problem.objects("location", root_scaled(99, scale));
  const Names sizes = problem.objects("size", 11);
  for_each_link(places, 0.2, random, [&](const std::string& from, const std::string& to) {
    problem.init("(road {} {})", from, to);
  });
  for (size_t next = 1; next < sizes.size(); ++next)
    problem.init("(capacity-predecessor {} {})", sizes[next - 1], sizes[next]);
  for (const std::string& vehicle : problem.objects("vehicle", scaled(50, scale))) {
    problem.init("(at {} {})", vehicle, random.pick(places));
    problem.init("(capacity {} {})", vehicle, sizes[random.between(1, 10)]);
  }
  for (const std::string& package : problem.objects("package", scaled(194, scale))) {
    problem.init("(at {} {})", package, random.pick(places));
    problem.goal("(at {} {})", package, random.pick(places));
  }
}

constexpr auto kGenerators = std::to_array<IpcGenerator>({{"blocksworld", "blocksworld", blocksworld},
                                                          {"childsnack", "childsnack", childsnack},
                                                          {"ferry", "ferry", ferry},
                                                          {"floortile", "floortile", floortile},
                                                          {"miconic", "miconic", miconic},
                                                          {"rovers", "rover", rovers},
                                                          {"satellite", "satellite", satellite},
                                                          {"sokoban", "sokoban", sokoban},
                                                          {"spanner", "spanner", spanner},
                                                          {"transport", "transport", transport}});

}  // namespace

std::span<const IpcGenerator> ipc_generators() {
  return kGenerators;
}

}  // namespace gander::benchmarks
