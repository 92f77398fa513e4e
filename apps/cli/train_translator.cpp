#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "commands.h"
#include "io/bundled_models.h"
#include "parallel/workers.h"
#include "teinei/error.h"

namespace teinei::cli {

int run(const TrainTranslatorCommand& command) {
  const std::string trainer = io::program_folder() / "teinei-trainer";
  if (!std::filesystem::exists(trainer)) {
    throw Error(trainer, "this build has no trainer; build Teinei from source with `make`");
  }
  training::Runtime runtime = command.runtime;
  runtime.threads = parallel::worker_count(command.input.threads);
  training::prepare({command.input.files, command.validation, command.input.encoding},
                    command.recipe, runtime, command.output);
  execl(trainer.c_str(), trainer.c_str(), command.output.c_str(), nullptr);
  throw Error(trainer,
              std::string("cannot start it (") + std::strerror(errno) + "); build it again");
}

}  // namespace teinei::cli
