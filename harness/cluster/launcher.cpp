#include "harness/cluster/launcher.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/resources.h"
#include "selfplay/game_runner.h"

namespace gipfel {
namespace {

// Returns the leading number of the first of these variables that is set, or else 1.
int count_from(std::initializer_list<const char*> variables) {
  for (const char* variable : variables) {
    if (const char* const text = std::getenv(variable))
      return static_cast<int>(std::clamp(std::strtol(text, nullptr, 10), 1L, 1L << 20));
  }
  return 1;
}

// A shell in a Slurm allocation has the step's size too, though it is the only task that runs.
int started_ranks() {
  const auto is_set = [](const char* variable) { return std::getenv(variable) != nullptr; };
  if (is_set("OMPI_COMM_WORLD_SIZE")) return count_from({"OMPI_COMM_WORLD_SIZE"});
  if (is_set("SLURM_PTY_PORT")) return 1;
  const char* const task = std::getenv("SLURM_PROCID");
  const bool is_later_task = task != nullptr && std::string_view(task) != "0";
  if (!is_set("PMIX_RANK") && !is_set("PMI_SIZE") && !is_later_task) return 1;
  return count_from({"PMI_SIZE", "SLURM_STEP_NUM_TASKS"});
}

}  // namespace

std::unique_ptr<Link> link_to_other_ranks() {
  const int ranks = started_ranks();
  if (ranks == 1) return nullptr;
  const Path path = resource_folder().parent_path().parent_path() / "lib/gipfel/mpi_link.so";
  if (!exists(path))
    throw Error("this program was built without MPI; install Open MPI and build it again");
  // Open MPI's own plug-ins need its symbols to be global.
  void* const module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (module == nullptr) throw Error("cannot load MPI: {}", dlerror());
  std::unique_ptr<Link> link(reinterpret_cast<OpenLink>(dlsym(module, kOpenLinkSymbol))());
  if (link->ranks() == 1) {
    throw Error(
        "of the {} ranks that were started, MPI sees only this one. Use the mpirun of the Open MPI "
        "that Gipfel was built with, or srun --mpi=pmix",
        ranks);
  }
  return link;
}

int usual_rank_threads() {
  const int neighbours = count_from({"OMPI_COMM_WORLD_LOCAL_SIZE", "SLURM_STEP_TASKS_PER_NODE"});
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  return std::clamp(cores / neighbours, 1, usable_cores());
}

}  // namespace gipfel
