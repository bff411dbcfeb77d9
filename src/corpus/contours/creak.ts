/** Says where a row creaks: `none`, `inside` or `final`. It is empty if the track came from Praat. */
export const creakColumn = 'f0_creak';
