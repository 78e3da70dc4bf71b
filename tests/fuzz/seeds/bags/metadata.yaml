rosbag2_bagfile_information:
  relative_file_paths:
    - input.log
