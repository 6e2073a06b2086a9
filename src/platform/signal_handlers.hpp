#pragma once

namespace isokern::platform {

// Puts back the host's signal handlers when it ends. Some drivers replace them as they start or compile.
class SignalHandlersKept {
 public:
  SignalHandlersKept();
  SignalHandlersKept(const SignalHandlersKept&) = delete;
  SignalHandlersKept& operator=(const SignalHandlersKept&) = delete;
  ~SignalHandlersKept();
};

}  // namespace isokern::platform
