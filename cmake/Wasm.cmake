set(NINECELL_WASM_OPT wasm-opt CACHE FILEPATH "Binaryen's optimiser, of release 121 or later")

# Adds <target>.wasm, with no JavaScript beside it. `exports` lists C functions.
function(ninecell_add_wasm_module target exports)
  add_executable(${target} ${ARGN})
  ninecell_configure(${target})
  set_target_properties(${target} PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  list(TRANSFORM exports PREPEND _)
  list(JOIN exports , exports)
  # Above -O1, Emscripten runs its own Binaryen, which is too old for what its Clang writes. Up to
  # 2 GB, JavaScript sees every address as positive.
  target_link_options(${target} PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=${exports}
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sINITIAL_MEMORY=2MB -sSTACK_SIZE=1MB
    -sMALLOC=emmalloc)
  set(features simd bulk-memory sign-ext nontrapping-float-to-int mutable-globals multivalue reference-types)
  list(TRANSFORM features PREPEND --enable-)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM COMMAND_EXPAND_LISTS
    COMMAND ${NINECELL_WASM_OPT} ${features} "$<IF:$<CONFIG:MinSizeRel>,-Oz;--gufa;-Oz;--converge,-O3>"
      --low-memory-unused --zero-filled-memory --strip-debug --strip-producers
      $<TARGET_FILE:${target}> -o $<TARGET_FILE:${target}>)
endfunction()
