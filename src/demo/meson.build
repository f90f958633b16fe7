demo_sources = files(
  'draw.c',
  'font.c',
  'lock.c',
  'main.c',
  'scene.c',
  'window.c',
  'world.c',
)
