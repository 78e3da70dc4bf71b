#pragma once

#include "ui/document/workspace.h"
#include "ui/pages/page_tabs.h"

namespace trundle::ui {

/// Every page of the window, in its group.
PageTabs* make_pages(Workspace& workspace);

}  // namespace trundle::ui
