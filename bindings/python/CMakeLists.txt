if(NOT TARGET ninecell_draw)
  message(FATAL_ERROR "The Python module draws its notebook view with NINECELL_DRAW=ON")
endif()

find_package(Threads REQUIRED)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
  ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
# The loops that copy results out are hot, so this is not optimised for size. The stable ABI applies
# to a wheel for Python 3.12 or later.
nanobind_add_module(ninecell_python
  STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN ninecell ${sources})
ninecell_configure(ninecell_python)
target_include_directories(ninecell_python PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(ninecell_python PRIVATE NINECELL_PYTHON_VERSION="${PROJECT_VERSION}")
target_link_libraries(ninecell_python PRIVATE ninecell_draw Threads::Threads)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  target_link_options(ninecell_python PRIVATE LINKER:--exclude-libs,ALL)
endif()

# PYTHONPATH=build/python imports the package as it is in the checkout.
set(package ${PROJECT_BINARY_DIR}/python/ninecell)
set_target_properties(ninecell_python PROPERTIES OUTPUT_NAME _core
  LIBRARY_OUTPUT_DIRECTORY ${package} UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS ninecell/*.py ninecell/*.pyi ninecell/py.typed)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC COPY_ON_ERROR)
endforeach()

if(SKBUILD)
  install(TARGETS ninecell_python LIBRARY DESTINATION ninecell COMPONENT python)
endif()
