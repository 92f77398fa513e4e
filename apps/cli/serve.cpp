#include "audit_commands.h"
#include "commands.h"

namespace teinei::cli {

int run(const ServeCommand& command) {
  server::serve(command.listening, command.model);
  return 0;
}

int run(const AuditAnnotateCommand& command) {
  server::serve_annotation(command.listening, command.study);
  return 0;
}

}  // namespace teinei::cli
