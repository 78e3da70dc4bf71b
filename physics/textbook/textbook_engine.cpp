#include "physics/textbook/textbook_engine.h"

#include <memory>
#include <string_view>

#include "core/robots/diff_drive/loop.h"
#include "physics/textbook/lumped_diff_drive.h"

namespace trundle::textbook {
namespace {

class TextbookEngine final : public Engine {
 public:
  std::string_view name() const override { return "textbook"; }
  bool supports(const Model& model) const override { return &model == &diff_drive::model(); }

  std::unique_ptr<Simulation> start(const Study& study, const Scenario& scenario,
                                    const Configuration& configuration) const override {
    return simulate<diff_drive::Loop<double, LumpedDiffDrive>>(study, scenario, configuration);
  }
};

}  // namespace

const Engine& engine() {
  static const TextbookEngine instance;
  return instance;
}

}  // namespace trundle::textbook
