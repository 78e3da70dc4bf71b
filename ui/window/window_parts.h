#pragma once

#include "ui/document/workspace.h"
#include "ui/pages/page_tabs.h"

class QStatusBar;
class QToolBar;

namespace trundle::ui {

class StudyFiles;

// Each is defined, and described, in a file of its own.

PageTabs* make_pages(Workspace& workspace);
Page* make_run_page(Workspace& workspace);
QWidget* make_transport_bar(Playback& playback);
QWidget* make_drive_bar(Workspace& workspace);
QWidget* make_serial_bar(Workspace& workspace);
QWidget* make_side_pane(Workspace& workspace, StudyFiles& files, PageTabs& pages);
QToolBar* make_run_toolbar(Workspace& workspace, StudyFiles& files);
QStatusBar* make_status_line();

}  // namespace trundle::ui
