#include <gander.hpp>

// Fails unless each argument names a shipped model.
int main(int argc, char** argv) {
  for (int number = 1; number < argc; ++number) {
    if (!std::filesystem::is_regular_file(gander::find_model(argv[number]))) return 1;
  }
}
