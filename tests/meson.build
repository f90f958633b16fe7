pytest = find_program('pytest-3', 'pytest', native: true, required: get_option('tests'))
if not pytest.found()
  subdir_done()
endif

# The core's logic is the same for any processor, so a cross build leaves its tests out.
if not meson.is_cross_build()
  cmocka = dependency('cmocka', required: get_option('tests'))
  if cmocka.found()
    subdir('unit')
  endif
endif
subdir('helpers')
subdir('fuzz')

# One at a time: they measure real time.
end_to_end = {
  'depends': helpers + libraries + [launcher, demo],
  'env': {'BUILD_DIR': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
  'workdir': meson.current_source_dir(),
  'is_parallel': false,
}
foreach name : ['loader', 'frames', 'time', 'launcher', 'steering', 'report', 'probe', 'reach', 'games']
  test(name, pytest, args: ['-m', 'not long', name], suite: name, timeout: 400, kwargs: end_to_end)
endforeach
test('long', pytest, args: ['-m', 'long'], suite: 'long', timeout: 3600, kwargs: end_to_end)

add_test_setup('quick', exclude_suites: 'long', is_default: true)
add_test_setup('long')
