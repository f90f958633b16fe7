-- Prints how much game time each way of waiting took. See test_runtimes.py.
local span = tonumber(os.getenv("SPAN"))
local frames, total = 0, 0
io.stdout:setvbuf("line")

local function timed(name, wait)
  local before = love.timer.getTime()
  wait()
  print(name .. " " .. love.timer.getTime() - before)
end

function love.update(dt)
  frames = frames + 1
  if frames == 10 then print("start 0") elseif frames > 10 then total = total + dt end
  if total < span then return love.timer.sleep(1 / 30) end
  print("dt " .. total)
  timed("sleep", function() love.timer.sleep(span) end)
  timed("channel", function() love.thread.newChannel():demand(span) end)
  love.event.quit()
end
