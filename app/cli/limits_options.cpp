#include "app/cli/limits_options.h"

#include "core/study/input_error.h"
#include "core/study/names.h"

namespace trundle::cli {

using option::hold;
using option::margin;

LimitsRequest limits_request(const Study& study, const Arguments& arguments) {
  LimitsRequest request = study.limits;
  if (arguments.has(margin))
    request.margin = option_value(margin, arguments.text(margin), limit::margin);
  const Schema limits{{limit::parameters.begin(), limit::parameters.end()}};
  for (const std::string_view each : arguments.list(hold)) {
    const std::size_t equals = each.find('=');
    if (equals == std::string_view::npos)
      throw InputError("write it as limit=value, such as speed=1.2", "--hold");
    const std::size_t index = limits.index(trimmed(each.substr(0, equals)));
    request.held[index] = option_value(hold, each.substr(equals + 1), limits[index]);
  }
  return request;
}

}  // namespace trundle::cli
