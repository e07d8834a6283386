wayside_add_subfolders(.)
