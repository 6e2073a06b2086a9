// The one export of a back end that is built as a plugin.
#include "backends/backends.hpp"

const ik_backend* ik_plugin() { return &isokern::backends::ISOKERN_PLUGIN_TABLE(); }
