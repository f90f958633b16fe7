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
if not meson.is_cross_build()
  subdir('sanitizers')
endif

# These tests mostly sleep, so pytest runs more of them side by side than there are processors.
end_to_end = {
  'depends': helpers + libraries + [launcher, demo],
  'env': {'BUILD_DIR': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
  'workdir': meson.current_source_dir(),
  'is_parallel': false,
  'timeout': 3600,
}
workers = ['--numprocesses=4', '--dist=loadgroup']
audio = ['runtimes/test_audio.py', 'runtimes/test_practising.py']
test('quick', pytest, args: workers + ['-m', 'not long'], suite: 'end-to-end', kwargs: end_to_end)
test('long', pytest, args: workers + ['-m', 'long', '--ignore', audio[0], '--ignore', audio[1]],
     suite: 'long', kwargs: end_to_end)
# A busy processor causes gaps in sound, so these run alone.
test('audio', pytest, args: audio, suite: 'long', kwargs: end_to_end)

add_test_setup('quick', exclude_suites: 'long', is_default: true)
add_test_setup('long')
