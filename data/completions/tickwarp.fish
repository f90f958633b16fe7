# fish completion for tickwarp.

set -l launch 'not __fish_seen_subcommand_from probe doctor'
set -l probe '__fish_seen_subcommand_from probe'

complete -c tickwarp -n __fish_use_subcommand -a demo -d 'See what frame rate does to a game'
complete -c tickwarp -n __fish_use_subcommand -a probe -d 'Tell whether a game is frame-locked'
complete -c tickwarp -n __fish_use_subcommand -a doctor -d 'Check the installation, and a game'
complete -c tickwarp -a '(__fish_complete_command)'
complete -c tickwarp -l help -d 'Print the usage'
complete -c tickwarp -l quiet -d 'Print errors only'

complete -c tickwarp -n $launch -l fps -xa '30 60 120 144 off' -d 'Cap the frame rate'
complete -c tickwarp -n $launch -l battery-fps -xa '30 60 off' -d 'The cap while on battery'
complete -c tickwarp -n $launch -l pace -xa 'auto smooth latency' -d 'Where the cap waits'
complete -c tickwarp -n $launch -l vsync -xa 'off on adaptive mailbox' -d 'Force vsync'
complete -c tickwarp -n $launch -l finish -d 'Wait for the GPU after each frame'
complete -c tickwarp -n $launch -l uncap -fa 'auto skip warp off' -d "Lift the game's own limiter"
complete -c tickwarp -n $launch -l speed -x -d "The rate of the game's clocks"
complete -c tickwarp -n $launch -l dt -x -d 'Advance the clock by exactly this each frame'
complete -c tickwarp -n $launch -l max-dt -x -d 'Let no frame advance it by more'
complete -c tickwarp -n $launch -l load -x -d 'Add real time to each frame'
complete -c tickwarp -n $launch -l hitch -x -d 'Stall for this long, this often'
complete -c tickwarp -n $launch -l log -rF -d 'Write the frame times'
complete -c tickwarp -n $launch -l only -x -d 'Affect only these programs'
complete -c tickwarp -n $launch -l except -x -d 'Affect all but these programs'
complete -c tickwarp -n $launch -l verbose -d 'Also print what is hooked'
complete -c tickwarp -n $launch -l disable -d 'Run the game untouched'
complete -c tickwarp -n $launch -l version -d 'Print the version'
complete -c tickwarp -n '__fish_seen_subcommand_from demo probe' -l seconds -x -d 'How long'

complete -c tickwarp -n $probe -l live -d 'Test a running game'
complete -c tickwarp -n $probe -l pid -xa '(__fish_complete_pids)' -d 'Which one'
complete -c tickwarp -n $probe -l rates -x -d 'The frame rates to try'
complete -c tickwarp -n $probe -l skip -x -d 'Play this much game time first'
complete -c tickwarp -n $probe -l timeout -x -d 'Give up without a frame'
complete -c tickwarp -n $probe -l expect -xa 'frame-locked time-based mixed inconclusive' -d 'Exit 1 on any other verdict'
complete -c tickwarp -n $probe -l html -rF -d 'Write the evidence as a page'
complete -c tickwarp -n $probe -l json -d 'Print JSON'
