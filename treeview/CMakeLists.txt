chuhe_library(treeview
  SOURCES
    commands.cpp diff.cpp export.cpp hash_entry.cpp json.cpp place.cpp prober.cpp record.cpp schema.cpp show.cpp
    site.cpp stats.cpp tally.cpp tree.cpp tree_writer.cpp walk.cpp why.cpp words.cpp
  USES Chuhe::cli Chuhe::client Chuhe::protocol Chuhe::store Chuhe::web)
target_link_libraries(chuhe_treeview PRIVATE Boost::json)
chuhe_web_assets(chuhe_treeview treeview_assets
  page/details.js page/index.html page/main.js page/outline.js page/sizes.js page/style.css)
chuhe_program(treeview SOURCES main.cpp USES Chuhe::treeview)
