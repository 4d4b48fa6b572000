// Windows, Unreal and Xlib define macros with these names. Each header hides them from itself, and
// includes restore_macros.h at its end.

#pragma push_macro("min")
#undef min
#pragma push_macro("max")
#undef max
#pragma push_macro("near")
#undef near
#pragma push_macro("far")
#undef far
#pragma push_macro("check")
#undef check
#pragma push_macro("Status")
#undef Status
