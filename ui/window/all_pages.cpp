#include "ui/pages/compare/compare_page.h"
#include "ui/pages/import/import_page.h"
#include "ui/pages/limits/limits_page.h"
#include "ui/pages/page_makers.h"
#include "ui/pages/sweep/sweep_page.h"
#include "ui/window/window_parts.h"

namespace trundle::ui {

/// Every page of the window, in its group.
PageTabs* make_pages(Workspace& workspace) {
  auto* pages = new PageTabs(workspace.document);
  pages->add(PageGroup::simulate, "run", make_run_page(workspace));
  pages->add(PageGroup::simulate, "sweep", new SweepPage(workspace));
  pages->add(PageGroup::design, "limits", new LimitsPage(workspace));
  pages->add(PageGroup::explore, "qualify", make_assurance_page(workspace));
  pages->add(PageGroup::explore, "search", make_search_page(workspace));
  pages->add(PageGroup::explore, "sensitivity", make_sensitivity_page(workspace));
  pages->add(PageGroup::design, "tune", make_tune_page(workspace));
  pages->add(PageGroup::explore, "tolerance", make_tolerance_page(workspace));
  pages->add(PageGroup::simulate, "agreement", make_engines_page(workspace));
  pages->add(PageGroup::explain, "linear", make_linear_page(workspace));
  pages->add(PageGroup::explain, "bounds", make_bounds_page(workspace));
  pages->add(PageGroup::explain, "integrators", make_integrators_page(workspace));
  pages->add(PageGroup::design, "size", make_sizing_page(workspace));
  pages->add(PageGroup::design, "compare", new ComparePage(workspace));
  pages->add(PageGroup::your_robot, "import", new ImportPage);
  pages->add(PageGroup::your_robot, "fit", make_fit_page(workspace));
  pages->add(PageGroup::your_robot, "calibrate", make_calibrate_page(workspace));
  pages->add(PageGroup::your_robot, "firmware", make_firmware_page(workspace));
  pages->add(PageGroup::your_robot, "export", make_export_page(workspace));
  pages->add(PageGroup::teach, "mark", make_mark_page(workspace));
  return pages;
}

}  // namespace trundle::ui
