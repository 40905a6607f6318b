#include "learning/gnn/engine.hpp"

#include <dlfcn.h>

#include "base/error.hpp"
#include "learning/gnn/native_engine.hpp"
#include "learning/gnn/torch/module.hpp"

namespace gander::learning {
namespace {

// The program's run path says where the module lies.
decltype(&gander_make_torch_engine) load_module() {
  void* module = dlopen("libgander_torch.so", RTLD_LAZY);
  if (module == nullptr) {
    throw Error(
        ExitCode::unsupported,
        std::string("training a network, and using a GPU, need Gander's libtorch module: ") + dlerror());
  }
  return reinterpret_cast<decltype(&gander_make_torch_engine)>(dlsym(module, "gander_make_torch_engine"));
}

}  // namespace

std::unique_ptr<Engine> make_engine(const Parameters& parameters, const EngineOptions& options) {
  if (options.device != "cpu" && options.device != "cuda")
    throw Error(ExitCode::bad_usage, "unknown device " + options.device + ": choose cpu or cuda");
  if (options.device == "cpu" && !options.trains && !options.plain) return make_native_engine(parameters);
  static const auto make_torch_engine = load_module();
  return std::unique_ptr<Engine>(make_torch_engine(parameters, options));
}

bool is_built_with_libtorch() {
  return GANDER_WITH_TORCH;
}

}  // namespace gander::learning
