chuhe_library(treeview
  SOURCES
    schema.cpp cli/commands.cpp query/diff.cpp query/export.cpp query/place.cpp query/show.cpp query/stats.cpp
    query/tally.cpp query/tree.cpp query/walk.cpp query/why.cpp query/words.cpp record/hash_entry.cpp record/prober.cpp
    record/record.cpp record/tree_writer.cpp server/json.cpp server/site.cpp
  USES Chuhe::cli Chuhe::client Chuhe::protocol Chuhe::store Chuhe::web)
target_link_libraries(chuhe_treeview PRIVATE Boost::json)
chuhe_web_assets(chuhe_treeview treeview_assets
  page/details.js page/index.html page/main.js page/outline.js page/sizes.js page/style.css)
chuhe_program(treeview SOURCES main.cpp USES Chuhe::treeview)
