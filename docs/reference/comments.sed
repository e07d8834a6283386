# Marks the headers' plain comments for Doxygen, so that the headers need no markup of their own.

# The comment that opens a header describes the file.
1 s|^/\* |/** @file\n * @brief |
1 s|^// |/// @file\n/// @brief |
1,/^#/ s,^//( |$),///\1,

# In a C header, every comment describes what follows it, or what comes before it on its line.
s|^( *)/\* |\1/** @brief |
s|([^ ] +)/\* |\1/**< @brief |

# Doxygen would take this backslash for an escape.
s|`\\`|<tt>\\\\</tt>|g

# Such a namespace is no part of the API. A comment on its first line keeps it in.
/^namespace (wayside::)?detail \{$/,/^\}  \/\/ namespace (wayside::)?detail$/ s/.*//
