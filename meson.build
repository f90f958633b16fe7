project(
  'tickwarp',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wno-format-nonliteral',
  '-Wno-unused-parameter',
  language: 'c',
)

foreach header : ['GL/glx.h', 'X11/extensions/XInput2.h', 'EGL/egl.h', 'vulkan/vk_layer.h']
  if not cc.has_header(header)
    error(header, 'is missing. scripts/install-packages installs it on Debian and Ubuntu.')
  endif
endforeach

src = include_directories('src', '.')
threads = dependency('threads')
libdl = cc.find_library('dl', required: false)
libm = cc.find_library('m')
subdir('src')

has_i386 = false
if host_machine.cpu_family() == 'x86_64' and not get_option('i386').disabled()
  has_i386 = cc.links(
    '#include <errno.h>\nint main(void) { return errno; }',
    args: '-m32',
    name: 'a 32-bit program',
  )
  if not has_i386
    lack = 'this compiler cannot build for i386, so 32-bit games will not be hooked. Install gcc-multilib.'
    assert(get_option('i386').auto(), lack)
    warning(lack)
  endif
endif

bindir = get_option('prefix') / get_option('bindir')
libdir = get_option('prefix') / get_option('libdir')
datadir = get_option('prefix') / get_option('datadir')
libdir32 = get_option('libdir32')
if libdir32 == '' and libdir.contains('x86_64')
  libdir32 = get_option('libdir').replace('x86_64', 'i386')
elif libdir32 == ''
  libdir32 = libdir.endswith('lib64') ? 'lib' : 'lib32'
endif
libdir32 = get_option('prefix') / libdir32
platforms_dir = 'tickwarp-platforms'

# The ways between the parts are relative, so an installed tree can be moved.
relative = ['realpath', '-ms', '--relative-to']
config = configuration_data()
config.set_quoted('TICKWARP_VERSION', meson.project_version())
config.set_quoted('TICKWARP_BINDIR', bindir)
config.set_quoted('TICKWARP_PLATFORMS_DIR', platforms_dir)
foreach name, ends : {
  'BINDIR_TO_LIBDIR': [bindir, libdir],
  'LIBDIR_TO_DATADIR': [libdir, datadir],
  'LIBDIR32_TO_DATADIR': [libdir32, datadir],
}
  config.set_quoted('TICKWARP_' + name, run_command(relative, ends, check: true).stdout().strip())
endforeach
configure_file(output: 'config.h', configuration: config)

oldest_glibc = {'x86_64': 'GLIBC_2.2.5', 'x86': 'GLIBC_2.0'}
shim_args = []
if host_machine.cpu_family() in oldest_glibc
  shim_args += '-DOLD_COND_VERSION="@0@"'.format(oldest_glibc[host_machine.cpu_family()])
endif
versions = configure_file(
  input: 'src/shim/libc/versions.map.in',
  output: 'versions.map',
  configuration: {'OLDEST': oldest_glibc.get(host_machine.cpu_family(), 'GLIBC_2.17')},
)

# Fortified headers, or a wider time_t, would redefine the very functions that the libraries export.
library_args = ['-U_FORTIFY_SOURCE', '-U_TIME_BITS']
# A library that is not marked as fit for shadow stacks turns them off for its whole process.
library_args += cc.get_supported_arguments('-fcf-protection=full', '-mbranch-protection=standard')
library = {
  'include_directories': src,
  'gnu_symbol_visibility': 'hidden',
  'override_options': ['b_lto=false'],
  'install': true,
}
# Before glibc 2.34 some of the functions that the shim passes calls on to were in these libraries.
old_glibc_libraries = ['-Wl,--no-as-needed', '-l:libdl.so.2', '-l:libpthread.so.0', '-l:librt.so.1', '-Wl,--as-needed']
# Debian 12's start files lack the mark for shadow stacks, although they are fit for them.
library_link_args = host_machine.cpu_family() == 'x86_64' ? cc.get_supported_link_arguments('-Wl,-z,shstk') : []
shim_link_args = library_link_args + ['-Wl,-Bsymbolic-functions', '-Wl,-z,nodelete'] + old_glibc_libraries

# All four are defined here so that they lie side by side in the build tree.
shim = shared_library(
  'tickwarp',
  common_sources + shim_sources,
  c_args: library_args + shim_args,
  link_args: shim_link_args + ['-Wl,--version-script=' + meson.current_build_dir() / 'versions.map'],
  link_depends: versions,
  dependencies: threads,
  kwargs: library,
)

entropy = shared_library(
  'tickwarp-entropy',
  entropy_sources,
  c_args: library_args,
  link_args: library_link_args,
  dependencies: threads,
  kwargs: library,
)
libraries = [shim, entropy]
if has_i386
  subdir('src/i386')
endif

launcher = []
if get_option('command')
  launcher = executable(
    'tickwarp',
    [common_sources, analysis_sources, cli_sources, 'src/cli/main.c'],
    include_directories: src,
    dependencies: cli_libraries,
    install: true,
  )
  # The launcher loads this only when it has something to show, and so starts without Pango.
  libraries += shared_module(
    'tickwarp-hud',
    'src/cli/hud/painter.c',
    dependencies: [dependency('pangocairo', version: '>=1.44', include_type: 'system'), libm],
    kwargs: library,
  )
endif

gl = dependency('gl', required: get_option('demo'))
x11 = dependency('x11', required: get_option('demo'))
demo = []
if gl.found() and x11.found()
  demo = executable(
    'tickwarp-demo',
    demo_sources,
    include_directories: src,
    dependencies: [gl, x11, libm, threads],
    install: true,
  )
endif

subdir('data')
subdir('tests')

summary({'32-bit shim': has_i386, 'demo': gl.found() and x11.found(), 'man pages': scdoc.found()}, bool_yn: true)
