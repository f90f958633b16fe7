# The shim, built with sanitizers. A sanitizer calls dlsym before it is ready for instrumented code, so the
# files on that path are built without.
early_files = ['dlsym.c', 'dlsym_entry.S', 'next.c', 'objects.c', 'route.c']
early = []
instrumented = []
foreach file : common_sources + shim_sources
  if import('fs').name(file) in early_files
    early += file
  else
    instrumented += file
  endif
endforeach
early_library = static_library(
  'shim-early',
  early,
  c_args: library_args,
  include_directories: src,
  gnu_symbol_visibility: 'hidden',
  build_by_default: false,
)

foreach name, flags : {
  'address': ['-fsanitize=address,undefined', '-fno-sanitize-recover=all'],
  'thread': ['-fsanitize=thread'] + cc.get_supported_arguments('-Wno-tsan'),
}
  helpers += shared_library(
    'tickwarp-' + name,
    instrumented,
    c_args: library_args + shim_args + flags + ['-O0', '-DSHIM_IS_INSTRUMENTED'],
    link_args: shim_link_args + flags + ['-Wl,--version-script=' + meson.project_build_root() / 'versions.map'],
    link_whole: early_library,
    include_directories: src,
    gnu_symbol_visibility: 'hidden',
    override_options: ['b_lundef=false'],
    build_by_default: false,
  )
endforeach
