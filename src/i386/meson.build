# The same two libraries for 32-bit games. They have the same names, as Steam's container needs.
i386_args = ['-m32', '-msse2', '-mfpmath=sse', '-mstackrealign', '-DTICKWARP_SECOND_ARCH']
i386_versions = configure_file(
  input: '../shim/libc/versions.map.in',
  output: 'versions.map',
  configuration: {'OLDEST': oldest_glibc['x86']},
)

shim_i386 = shared_library(
  'tickwarp',
  common_sources + shim_sources,
  c_args: library_args + i386_args + ['-DOLD_COND_VERSION="@0@"'.format(oldest_glibc['x86'])],
  link_args: shim_link_args + [
    '-m32',
    '-Wl,--version-script=' + meson.current_build_dir() / 'versions.map',
  ],
  link_depends: i386_versions,
  install_dir: libdir32,
  kwargs: library,
)

entropy_i386 = shared_library(
  'tickwarp-entropy',
  entropy_sources,
  c_args: library_args + i386_args,
  link_args: '-m32',
  install_dir: libdir32,
  kwargs: library,
)
libraries += [shim_i386, entropy_i386]
