#pragma once

#include "common/web/server.h"
#include "treeview/query/tree.h"

namespace chuhe::treeview {

/// The page, and the routes that read the tree for it. It opens at the node `start`. The tree must outlive it.
web::Site make_site(Tree& tree, Id start);

}  // namespace chuhe::treeview
