chuhe_library(treeview
  SOURCES
    any_position.cpp schema.cpp cli/commands.cpp cli/record.cpp query/describe.cpp query/diff.cpp query/export.cpp
    query/show.cpp query/stats.cpp query/tree.cpp query/walk.cpp query/why.cpp record/prober.cpp
    record/search_statistics.cpp record/tree_writer.cpp record/tt_entry.cpp server/json.cpp server/site.cpp
  USES Chuhe::cli Chuhe::client Chuhe::protocol Chuhe::store Chuhe::web)
target_link_libraries(chuhe_treeview PRIVATE Boost::json)
chuhe_web_assets(chuhe_treeview treeview_assets
  page/details.js page/index.html page/labels.js page/main.js page/outline.js page/sizes.js page/style.css)
chuhe_program(treeview SOURCES main.cpp USES Chuhe::treeview)
