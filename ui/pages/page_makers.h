#pragma once

#include "ui/document/workspace.h"
#include "ui/pages/page.h"

namespace trundle::ui {

// Each is defined in its own folder.
Page* make_engines_page(Workspace& workspace);
Page* make_assurance_page(Workspace& workspace);
Page* make_search_page(Workspace& workspace);
Page* make_sensitivity_page(Workspace& workspace);
Page* make_tolerance_page(Workspace& workspace);
Page* make_tune_page(Workspace& workspace);
Page* make_linear_page(Workspace& workspace);
Page* make_bounds_page(Workspace& workspace);
Page* make_integrators_page(Workspace& workspace);
Page* make_sizing_page(Workspace& workspace);
Page* make_fit_page(Workspace& workspace);
Page* make_calibrate_page(Workspace& workspace);
Page* make_firmware_page(Workspace& workspace);
Page* make_export_page(Workspace& workspace);
Page* make_mark_page(Workspace& workspace);

}  // namespace trundle::ui
