// Undoes hide_macros.h.

#pragma pop_macro("min")
#pragma pop_macro("max")
#pragma pop_macro("near")
#pragma pop_macro("far")
#pragma pop_macro("check")
#pragma pop_macro("Status")
