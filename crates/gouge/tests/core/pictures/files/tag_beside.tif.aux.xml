<PAMDataset>
  <PAMRasterBand band="1">
    <NoDataValue>0.00000000000000E+00</NoDataValue>
  </PAMRasterBand>
</PAMDataset>
